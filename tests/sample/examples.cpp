#include "tests/sample/examples.h"

#include "model/import/import.h"

namespace rowsmith {

Schema schemaOf(const std::string& ddl, const std::map<std::string, double>& rows, Dialect dialect) {
    Schema schema = importText(ddl, {.dialect = dialect}).schema;
    for (const auto& [name, count] : rows)
        schema.tables[tableNamed(schema, name)].rows = count;
    return schema;
}

Schema depotSchema() {
    return schemaOf(R"(
        CREATE TABLE depot (depot int PRIMARY KEY, name varchar(12) NOT NULL, city varchar(20), rent numeric(9,2));
        CREATE TABLE route (depot int REFERENCES depot, route int, name varchar(12), PRIMARY KEY (depot, route));
        CREATE TABLE client (depot int, route int, client int, last_name varchar(16) NOT NULL, phone char(16),
            remarks varchar(400), PRIMARY KEY (depot, route, client), FOREIGN KEY (depot, route) REFERENCES route);
        CREATE TABLE article (article int PRIMARY KEY, title varchar(30) NOT NULL, price numeric(5,2) NOT NULL);
        CREATE TABLE shelf (depot int REFERENCES depot, article int REFERENCES article, quantity int NOT NULL,
            bay char(24) NOT NULL, PRIMARY KEY (depot, article));
        CREATE TABLE trip (depot int, route int, trip int, client int NOT NULL, placed_at timestamp NOT NULL,
            PRIMARY KEY (depot, route, trip), FOREIGN KEY (depot, route) REFERENCES route,
            FOREIGN KEY (depot, route, client) REFERENCES client);
        CREATE TABLE waiting (depot int, route int, trip int, PRIMARY KEY (depot, route, trip),
            FOREIGN KEY (depot, route, trip) REFERENCES trip);
        CREATE TABLE line (depot int, route int, trip int, line int, article int NOT NULL, amount numeric(6,2) NOT NULL,
            dropped_at timestamp, seal char(24) NOT NULL, PRIMARY KEY (depot, route, trip, line),
            FOREIGN KEY (depot, route, trip) REFERENCES trip, FOREIGN KEY (depot, article) REFERENCES shelf);)",
                    {{"depot", 80},
                     {"route", 800},
                     {"client", 2e6},
                     {"article", 5e4},
                     {"shelf", 4e6},
                     {"trip", 3e6},
                     {"waiting", 1e6},
                     {"line", 3e7}});
}

Schema auctionSchema() {
    return schemaOf(
        R"(
        CREATE TABLE countries (id int PRIMARY KEY, name varchar(30) NOT NULL UNIQUE);
        CREATE TABLE shelves (id int PRIMARY KEY, label varchar(30) NOT NULL);
        CREATE TABLE members (id serial PRIMARY KEY, country_id int NOT NULL REFERENCES countries,
            sponsor_id int REFERENCES members, email varchar(60) NOT NULL UNIQUE, first_name varchar(20),
            born_on date, created_at timestamp NOT NULL);
        CREATE TABLE lots (id bigint PRIMARY KEY, seller_id int NOT NULL REFERENCES members,
            shelf_id int NOT NULL REFERENCES shelves, title varchar(80) NOT NULL, description text,
            status varchar(10) NOT NULL CHECK (status IN ('open', 'sold', 'withdrawn')),
            price numeric(10,2) NOT NULL CHECK (price > 0), ends_at timestamp NOT NULL);
        CREATE TABLE offers (id bigint PRIMARY KEY, lot_id bigint NOT NULL REFERENCES lots,
            member_id int NOT NULL REFERENCES members, amount numeric(10,2) NOT NULL, made_at timestamp NOT NULL);
        CREATE TABLE disputes (id uuid PRIMARY KEY, lot_id bigint NOT NULL UNIQUE REFERENCES lots, reason text);)",
        {{"countries", 60}, {"shelves", 300}, {"members", 3e5}, {"lots", 3e6}, {"offers", 2.4e7}, {"disputes", 0}});
}

int tableNamed(const Schema& schema, const std::string& name) {
    return schema.findTable(name).value();
}

std::vector<int> columnsNamed(const Schema& schema, const std::string& table, const std::vector<std::string>& names) {
    std::vector<int> columns;
    columns.reserve(names.size());
    for (const std::string& name : names)
        columns.push_back(schema.tables[tableNamed(schema, table)].findColumn(name).value());
    return columns;
}

ColumnFacts& factsOf(Schema& schema, const std::string& table, const std::string& column) {
    return schema.tables[tableNamed(schema, table)].columns[columnsNamed(schema, table, {column}).front()].facts;
}

} // namespace rowsmith
