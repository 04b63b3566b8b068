<?xml version="1.0" encoding="UTF-8"?>
<site>
  <feature id="org.covey.sirius.feature"><category name="covey"/></feature>
  <category-def name="covey" label="Covey"/>
</site>
