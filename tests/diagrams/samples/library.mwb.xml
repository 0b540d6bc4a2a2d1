<?xml version="1.0"?>
<data grt_format="2.0">
<value type="object" struct-name="db.mysql.Schema" id="s">
  <value key="name">library</value>
  <value key="defaultCollationName">utf8mb4_bin</value>
  <value type="list" key="tables">
    <value type="object" struct-name="db.mysql.Table" id="loans">
      <value key="name">loans</value>
      <value type="list" key="columns">
        <value id="reader"><value key="name">reader_id</value><link key="simpleType">com.mysql.rdbms.mysql.datatype.int</link></value>
        <value id="fee"><value key="name">fee</value><link key="simpleType">com.mysql.rdbms.mysql.datatype.decimal</link>
          <value key="precision">6</value><value key="scale">2</value><value key="length">-1</value></value>
      </value>
      <value type="list" key="foreignKeys">
        <value id="key"><value key="deleteRule">CASCADE</value><value key="modelOnly">1</value>
          <value type="list" key="columns"><link>reader</link></value>
          <value type="list" key="referencedColumns"><link>number</link></value>
          <value type="object" struct-name="db.mysql.Table" id="readers" key="referencedTable">
            <value key="name">readers</value>
            <value type="list" key="columns">
              <value id="number"><value key="name">id</value><link key="simpleType">com.mysql.rdbms.mysql.datatype.smallint</link>
                <value type="list" key="flags"><value>UNSIGNED</value></value></value>
              <value id="email"><value key="name">email</value><link key="simpleType">com.mysql.rdbms.mysql.datatype.varchar</link>
                <value key="length">80</value><value key="isNotNull">1</value></value>
            </value>
            <value type="list" key="indices">
              <value id="primary"><value key="indexType">PRIMARY</value>
                <value type="list" key="columns"><value id="part"><link key="referencedColumn">number</link></value></value></value>
            </value>
          </value>
        </value>
      </value>
    </value>
    <link>readers</link>
  </value>
</value>
<value type="object" struct-name="workbench.physical.Diagram" id="d">
  <value type="list" key="figures">
    <value id="f"><link key="table">readers</link><link key="layer">l</link><value key="left">1.e+001</value><value key="top">5</value></value>
  </value>
  <value id="l" key="rootLayer"><value key="left">100</value><value key="top">200</value></value>
</value>
</data>
