#pragma once

#include "app/export/java/java_export.h"
#include "engine/remote/cluster.h"
#include "engine/sample/sample.h"
#include "model/project.h"

#include <QStringList>
#include <QTemporaryDir>

#include <memory>
#include <string>
#include <vector>

namespace rowsmith::testing {

/// The real servers on which exported classes run: HBase in the folder ROWSMITH_TEST_HBASE, Solr at ROWSMITH_TEST_SOLR,
/// and the database of tests/servers/with-server or else SQLite files.
struct JavaRig {
    static bool available() { return !qEnvironmentVariableIsEmpty("ROWSMITH_TEST_HBASE"); }
    static Dialect sqlDialect();

    JavaRig();

    std::string path(const std::string& name) const { return folder.path().toStdString() + '/' + name; }
    /// Runs the scripts at once, and gives the lines that each wrote; nothing if Java failed.
    std::vector<QStringList> runClients(const std::vector<std::string>& scripts);

    QTemporaryDir folder;
    std::unique_ptr<Cluster> cluster;
};

/// A design in a namespace, cores and an SQL database of its own, with its class in the rig's folder.
struct Deployed {
    /// `script` fills the SQL database. By default it has the sample, with only the foreign keys that stay in SQL.
    Deployed(JavaRig& rig, const Project& project, std::shared_ptr<const Sample> rows, const std::string& name,
             const std::string& script = {});

    /// How any of the servers differs from these rows, or "".
    std::string differenceFrom(const Sample& rows) const;

    JavaRig& rig;
    std::string name;
    std::shared_ptr<const Sample> sample;
    Analysis analysis;
    JavaClass java;
    std::string database; ///< As openRelational takes it.
};

/// A line of a script for tests/hbase/CallStore.java.
std::string callOf(const std::string& className, const std::string& method, const Row& parameters);

/// The rows in a line of its output.
std::vector<Row> rowsOf(const QString& line, const BoundStatement& statement);

/// Calls the classes of random designs with random statements, and holds them against the source. Prints the faults,
/// and gives the first line of them or "". ROWSMITH_JAVA_TRIALS asks for more designs.
std::string faultInRandomTrials(JavaRig& rig, const std::vector<Dialect>& dialects, bool outside = false);

} // namespace rowsmith::testing
