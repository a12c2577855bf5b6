<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.cascade4j</groupId>
    <artifactId>cascade4j</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>cascade4j-export</artifactId>
  <description>ONNX, Java source, pictures and the HTML report</description>

  <properties>
    <!-- The ONNX export is tested in both. -->
    <onnxruntime.oldest>1.17.3</onnxruntime.oldest>
    <onnxruntime.newest>1.29.0</onnxruntime.newest>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.cascade4j</groupId>
      <artifactId>cascade4j-tabular</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.microsoft.onnxruntime</groupId>
      <artifactId>onnxruntime</artifactId>
      <version>${onnxruntime.newest}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <!-- An exported Java class holds the source of the cell readers; see ClassTemplate. -->
      <resource>
        <directory>../serving/src/main/java/org/cascade4j</directory>
        <targetPath>org/cascade4j/export/internal/source/readers</targetPath>
        <includes>
          <include>tabular/internal/text/*.java</include>
          <include>tabular/source/ColumnKind.java</include>
          <include>tabular/source/DateOrder.java</include>
          <include>tabular/source/DecimalMark.java</include>
          <include>internal/model/schema/CellFormat.java</include>
          <include>internal/model/forecast/*.java</include>
          <include>internal/model/sparse/*.java</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <!-- Recent versions of ONNX Runtime otherwise report their use to Microsoft. -->
            <ORT_DISABLE_TELEMETRY>1</ORT_DISABLE_TELEMETRY>
          </environmentVariables>
          <systemPropertyVariables>
            <onnxruntime.version>${onnxruntime.newest}</onnxruntime.version>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>oldest-onnxruntime</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <includes>
                <include>**/OnnxExportTest.java</include>
              </includes>
              <reportNameSuffix>oldest</reportNameSuffix>
              <classpathDependencyExcludes>
                <classpathDependencyExclude>com.microsoft.onnxruntime:onnxruntime</classpathDependencyExclude>
              </classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <additionalClasspathDependency>
                  <groupId>com.microsoft.onnxruntime</groupId>
                  <artifactId>onnxruntime</artifactId>
                  <version>${onnxruntime.oldest}</version>
                </additionalClasspathDependency>
              </additionalClasspathDependencies>
              <systemPropertyVariables>
                <onnxruntime.version>${onnxruntime.oldest}</onnxruntime.version>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
