<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.covey</groupId>
    <artifactId>covey</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>bundles</artifactId>
  <packaging>pom</packaging>

  <properties>
    <covey.tests>test</covey.tests>
    <!-- Most tests end before the optimising compiler would pay for itself. -->
    <covey.test.jvm>-XX:+UseSerialGC -XX:TieredStopAtLevel=1</covey.test.jvm>
  </properties>

  <modules>
    <module>org.covey.core</module>
    <module>org.covey.language</module>
    <module>org.covey.c</module>
    <module>org.covey.simulink</module>
    <module>org.covey.engine</module>
    <module>org.covey.frontend</module>
    <module>org.covey.suite</module>
    <module>org.covey.target</module>
    <module>org.covey.report</module>
    <module>org.covey.api</module>
    <module>org.covey.cli</module>
    <module>org.covey.ui</module>
    <module>org.covey.ui.diagram</module>
    <module>org.covey.ui.table</module>
    <module>org.covey.sirius</module>
  </modules>

  <!-- The tests in each bundle's test/ folder are plain JUnit on a flat class path. -->
  <dependencies>
    <dependency><groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>5.12.2</version><scope>test</scope></dependency>
    <dependency><groupId>org.junit.platform</groupId><artifactId>junit-platform-launcher</artifactId><version>1.12.2</version><scope>test</scope></dependency>
    <dependency><groupId>org.assertj</groupId><artifactId>assertj-core</artifactId><version>3.27.6</version><scope>test</scope></dependency>
    <!-- Tycho leaves fragments off that class path. -->
    <dependency><groupId>tools.aqua</groupId><artifactId>turnkey-support</artifactId><version>1.0.0</version><scope>test</scope></dependency>
    <dependency><groupId>org.slf4j</groupId><artifactId>slf4j-nop</artifactId><version>1.7.36</version><scope>test</scope></dependency>
  </dependencies>

  <build>
    <testSourceDirectory>${covey.tests}</testSourceDirectory>
    <testResources>
      <testResource>
        <directory>test</directory>
        <excludes><exclude>**/*.java</exclude></excludes>
      </testResource>
    </testResources>
    <plugins>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-compiler-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <!-- A switch statement that misses a kind of node is an error, as a switch expression is. -->
          <compilerArgs><arg>-err:+enumSwitch</arg></compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.eclipse.tycho</groupId>
        <artifactId>tycho-packaging-plugin</artifactId>
        <version>${tycho.version}</version>
        <configuration>
          <archive>
            <manifestEntries><Implementation-Version>${unqualifiedVersion}</Implementation-Version></manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <argLine>${covey.test.jvm}</argLine>
          <systemPropertyVariables>
            <covey.root>${maven.multiModuleProjectDirectory}</covey.root>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution><id>plain-junit</id><goals><goal>test</goal></goals></execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Tycho compiles the tests even when told to skip them. -->
    <profile>
      <id>no-tests</id>
      <activation><property><name>maven.test.skip</name></property></activation>
      <properties><covey.tests>no-tests</covey.tests></properties>
    </profile>
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <!-- Tycho compiles with ecj; Error Prone needs javac, so src/ gets a second compile. -->
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <version>3.14.1</version>
            <executions>
              <execution>
                <id>error-prone</id>
                <phase>process-classes</phase>
                <goals><goal>compile</goal></goals>
                <configuration>
                  <source>17</source>
                  <target>17</target>
                  <compileSourceRoots><root>${project.basedir}/src</root></compileSourceRoots>
                  <outputDirectory>${project.build.directory}/error-prone</outputDirectory>
                  <annotationProcessorPaths>
                    <path><groupId>com.google.errorprone</groupId><artifactId>error_prone_core</artifactId><version>2.42.0</version></path>
                    <path><groupId>com.uber.nullaway</groupId><artifactId>nullaway</artifactId><version>0.12.10</version></path>
                  </annotationProcessorPaths>
                  <compilerArgs>
                    <arg>-Werror</arg>
                    <arg>-Xlint:rawtypes,unchecked,-options</arg>
                    <arg>-XDcompilePolicy=simple</arg>
                    <arg>--should-stop=ifError=FLOW</arg>
                    <arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=org.covey -XepOpt:NullAway:UnannotatedSubPackages=org.covey.language.model -XepOpt:NullAway:ExcludedFieldAnnotations=picocli.CommandLine,com.google.inject.Inject -XepOpt:NullAway:KnownInitializers=org.eclipse.ui.part.WorkbenchPart.createPartControl,org.eclipse.ui.part.EditorPart.init -Xep:ArrayRecordComponent:OFF -Xep:JavaLangClash:OFF -Xep:BadImport:OFF -Xep:EnumOrdinal:OFF -Xep:ImmutableEnumChecker:OFF -Xep:MixedMutabilityReturnType:OFF -Xep:ReferenceEquality:OFF -Xep:SameNameButDifferent:OFF -Xep:StringSplitter:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
