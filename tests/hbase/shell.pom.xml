<?xml version="1.0" encoding="UTF-8"?>
<!-- The class path of the HBase shell, which talks to the server but does not start on its class path. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>rowsmith</groupId>
  <artifactId>hbase-shell</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.hbase</groupId>
      <artifactId>hbase-shell</artifactId>
      <version>2.4.17</version>
    </dependency>
  </dependencies>
</project>
