<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>metasim</groupId>
    <artifactId>metasim-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>importers</artifactId>
  <description>From other tools' files to a scenario or an observed series</description>

  <dependencies>
    <dependency>
      <groupId>metasim</groupId>
      <artifactId>scenarios</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-csv</artifactId>
    </dependency>
  </dependencies>
</project>
