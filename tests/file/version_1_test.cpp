// version_1.rowsmith uses every field of format 1. It stands for the files that users have: add to it when the format
// gains a field, and never change what it holds to make this pass.

#include "model/file/project_file.h"
#include "model/import/text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>
#include <QTest>

using namespace rowsmith;

namespace {

constexpr const char* keptFile = ROWSMITH_SOURCE_DIR "/tests/file/version_1.rowsmith";

QJsonObject documentIn(const std::filesystem::path& file) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(readFileBytes(file))).object();
}

/// The paths of what `kept` has and `saved` lacks or has changed.
QStringList losses(const QJsonValue& kept, const QJsonValue& saved, const QString& path) {
    QStringList found;
    if (kept.isObject() && saved.isObject()) {
        for (const QString& name : kept.toObject().keys())
            found << losses(kept[name], saved[name], path + '.' + name);
    } else if (kept.isArray() && saved.isArray() && kept.toArray().size() == saved.toArray().size()) {
        for (qsizetype i = 0; i < kept.toArray().size(); ++i)
            found << losses(kept[i], saved[i], QString("%1[%2]").arg(path).arg(i));
    } else if (kept != saved) {
        found << path;
    }
    return found;
}

} // namespace

class Version1Test : public QObject {
    Q_OBJECT

private slots:
    void loadingAndSavingDropsNothing() {
        const QTemporaryDir folder;
        const std::string copy = folder.filePath("copy.rowsmith").toStdString();
        saveProject(loadProject(keptFile), copy);
        const QJsonObject kept = documentIn(keptFile);
        QCOMPARE(kept["rowsmith"].toInt(), 1);
        QCOMPARE(losses(kept, documentIn(copy), "").join(' '), "");
    }

    void itStillMeansTheSame() {
        const Project project = loadProject(keptFile);
        const Table& voyages = project.schema->tables.at(2);
        QCOMPARE(typeName(voyages.columns.at(3).type), "decimal(12,2)");
        QCOMPARE(voyages.foreignKeys.at(0).table, 1);
        QCOMPARE(voyages.foreignKeys.at(0).onDelete, ReferentialAction::Restrict);
        QCOMPARE(project.workload->statements.at(0).rate, 250);

        const Design& design = project.design();
        QCOMPARE(design.name, "fleet");
        QCOMPARE(design.htables.at(1).splits.at(0), std::string("\x2B\x80\x00\x10", 4));
        QVERIFY(design.htables.at(2).key.parts.at(1).descending);
        QCOMPARE(design.htables.at(2).families.at(0).members.at(1).kind, MemberKind::Nested);
        QCOMPARE(design.searchIndexes.at(0).table, "ships");
        QCOMPARE(design.relational, std::vector<std::string>{"pilots"});
        QCOMPARE(project.hardware.servers, 6);
        QCOMPARE(project.prices.regionServer, 6001);
    }
};

QTEST_GUILESS_MAIN(Version1Test)
#include "version_1_test.moc"
