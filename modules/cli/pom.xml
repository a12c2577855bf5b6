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

  <artifactId>cascade4j-cli</artifactId>
  <description>The command line</description>

  <properties>
    <backend.scope>runtime</backend.scope>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.cascade4j</groupId>
      <artifactId>cascade4j-papers</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.cascade4j</groupId>
      <artifactId>cascade4j-export</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.cascade4j</groupId>
      <artifactId>cascade4j-dl4j</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.cascade4j</groupId>
      <artifactId>cascade4j-parquet</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.cascade4j</groupId>
      <artifactId>cascade4j-xlsx</artifactId>
      <version>${project.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.3.232</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.4.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>cuda</id>
      <dependencies>
        <dependency>
          <groupId>org.cascade4j</groupId>
          <artifactId>cascade4j-cuda-backend</artifactId>
          <version>${project.version}</version>
          <type>pom</type>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>cuda-engine</id>
      <dependencies>
        <dependency>
          <groupId>org.cascade4j</groupId>
          <artifactId>cascade4j-cuda</artifactId>
          <version>${project.version}</version>
          <scope>runtime</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
