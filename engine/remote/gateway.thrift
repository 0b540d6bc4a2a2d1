// The calls that Rowsmith makes to HBase's Thrift2 gateway. Only the names of calls, the numbers of fields and their
// types travel, so those must be HBase's; all other names are ours, and fields that we do not use are left out.

namespace cpp rowsmith.wire

struct Column {
  1: binary family
  2: optional binary qualifier
  3: optional i64 timestamp
}

struct Cell {
  1: binary family
  2: binary qualifier
  3: binary value
  4: optional i64 timestamp
}

struct TimeRange {
  1: i64 low
  2: i64 high
}

struct Row {
  1: binary key
  2: list<Cell> cells
}

struct Get {
  1: binary row
  2: optional list<Column> columns
  4: optional TimeRange time
  5: i32 versions
  6: optional binary filter
}

struct Scan {
  1: optional binary startRow
  2: optional binary stopRow
  3: optional list<Column> columns
  5: i32 versions
  6: optional TimeRange time
  7: optional binary filter
  11: bool reversed
  15: i32 limit
}

enum Reach { ColumnVersion = 0, WholeColumn = 1, WholeFamily = 2, FamilyVersion = 3 }

// With no columns it deletes the row.
struct Deletion {
  1: binary row
  2: optional list<Column> columns
  3: optional i64 timestamp
  4: Reach reach
}

struct Change {
  1: optional Row put
  2: optional Deletion deletion
}

struct RowChanges {
  1: binary row
  2: list<Change> changes
}

struct Addend {
  1: binary family
  2: binary qualifier
  3: i64 amount
}

struct Increment {
  1: binary row
  2: list<Addend> addends
}

// The operand stands on the left, and the stored value on the right.
enum Comparison { Less = 0, LessOrEqual = 1, Equal = 2, NotEqual = 3, GreaterOrEqual = 4, Greater = 5 }

struct TableName {
  1: binary space
  2: binary table
}

struct Family {
  1: binary name
  2: map<binary, binary> settings
}

struct Table {
  1: TableName name
  2: list<Family> families
  3: map<binary, binary> settings
}

struct Space {
  1: string name
}

struct Region {
  3: binary firstRow
}

struct RegionPlace {
  2: Region region
}

exception Refusal {
  1: string message
}

service Gateway {
  i32 getThriftServerType()

  Row get(1: binary table, 2: Get request) throws (1: Refusal refusal)
  list<Row> getMultiple(1: binary table, 2: list<Get> requests) throws (1: Refusal refusal)
  list<Row> getScannerResults(1: binary table, 2: Scan request, 3: i32 rows) throws (1: Refusal refusal)

  void put(1: binary table, 2: Row row) throws (1: Refusal refusal)
  void putMultiple(1: binary table, 2: list<Row> rows) throws (1: Refusal refusal)
  list<Deletion> deleteMultiple(1: binary table, 2: list<Deletion> deletions) throws (1: Refusal refusal)
  void mutateRow(1: binary table, 2: RowChanges changes) throws (1: Refusal refusal)
  Row increment(1: binary table, 2: Increment request) throws (1: Refusal refusal)
  bool checkAndMutate(1: binary table, 2: binary row, 3: binary family, 4: binary qualifier, 5: Comparison comparison,
                      6: binary operand, 7: RowChanges changes) throws (1: Refusal refusal)

  list<string> listNamespaces() throws (1: Refusal refusal)
  void createNamespace(1: Space space) throws (1: Refusal refusal)
  bool tableExists(1: TableName name) throws (1: Refusal refusal)
  Table getTableDescriptor(1: TableName name) throws (1: Refusal refusal)
  list<RegionPlace> getAllRegionLocations(1: binary table) throws (1: Refusal refusal)
  void createTable(1: Table table, 2: list<binary> splits) throws (1: Refusal refusal)
  bool isTableDisabled(1: TableName name) throws (1: Refusal refusal)
  void disableTable(1: TableName name) throws (1: Refusal refusal)
  void enableTable(1: TableName name) throws (1: Refusal refusal)
  void deleteTable(1: TableName name) throws (1: Refusal refusal)
}
