<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.covey</groupId>
    <artifactId>bundles</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>org.covey.engine</artifactId>
  <packaging>eclipse-plugin</packaging>
  <properties><covey.test.jvm>-XX:+UseSerialGC</covey.test.jvm></properties>
</project>
