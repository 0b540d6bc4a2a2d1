#include "engine/console/console.h"
#include "engine/console/filter_language.h"
#include "model/error.h"
#include "tests/lsm/support.h"

#include <QTest>
#include <fmt/core.h>

#include <sstream>

using namespace rowsmith;
using namespace rowsmith::lsm;

namespace {

/// What a script prints in a new store, without the costs unless they are asked for.
std::string run(const std::string& script, bool withCosts = false, std::ostream* prompts = nullptr) {
    struct Brief : console::TextOutput {
        using TextOutput::TextOutput;
        void cost(const Counters&) override {}
    };
    const ScratchFolder folder;
    Store store(folder.path(), {.durability = Durability::Scratch, .servers = 2, .clock = [] { return 50; }});
    std::istringstream in(script);
    std::ostringstream out;
    console::TextOutput full(out);
    Brief brief(out);
    console::runConsole(store, in, withCosts ? full : brief, {prompts});
    return out.str();
}

std::string cell(const std::string& row, const std::string& column, int time, const std::string& value) {
    return fmt::format(" {:<20} column={}, timestamp={}, value={}\n", row, column, time, value);
}

} // namespace

class ConsoleTest : public QObject {
    Q_OBJECT

private slots:
    void runsTheShellsCommands() {
        const std::string script = R"shell(
            create_namespace 'shop'
            create 'shop:t', 'a', {NAME => 'b', VERSIONS => '3', COMPRESSION => 'snappy'},  # two families
                SPLITS => ['\x80']
            put 'shop:t', 'r1', 'a:q', 'it\'s'; put('shop:t', "\xFFr", 'b:q', "one\n", 1)
            put 'shop:t', "\377r", 'b:q', 2, 2
            flush 'shop:t'
            get 'shop:t', "\xFFr", {COLUMN => 'b:q', VERSIONS => 2}
            delete 'shop:t', "\xFFr", 'b:q'
            compact 'shop:t'
            major_compact 'shop:t'
            scan 'shop:t', REVERSED => true
            scan 'shop:t', {FILTER => "SingleColumnValueFilter('a', 'q', =, 'binary:it''s', true, true)"}
            incr 'shop:t', 'r2', 'a:n', -3
            get_counter 'shop:t', 'r2', 'a:n'
            deleteall 'shop:t', 'r1'
            count 'shop:t'
            scan 'shop:t', {ROWPREFIXFILTER => 'r', REVERSED => true, FILTER => 'KeyOnlyFilter()'}
            disable 'shop:t'
            drop 'shop:t'
            list
            exit
            nonsense)shell";
        QCOMPARE(run(script), "Created table shop:t\n" + cell("\\xFFr", "b:q", 2, "2") +
                                  cell("\\xFFr", "b:q", 1, "one\\x0A") + "1 row(s)\n" +
                                  cell("\\xFFr", "b:q", 1, "one\\x0A") + cell("r1", "a:q", 50, "it's") + "2 row(s)\n" +
                                  cell("r1", "a:q", 50, "it's") +
                                  "1 row(s)\nCOUNTER VALUE = -3\nCOUNTER VALUE = -3\n2 row(s)\n" +
                                  cell("r2", "a:n", 51, "") + "1 row(s)\n0 table(s)\n");
    }

    void printsTheCostOfARead() {
        const std::string text =
            run("create 't', 'f', SPLITS => ['m']\nput 't', 'r', 'f:q', 'v'\nflush 't'\nscan 't'\nstatus", true);
        QCOMPARE(text.substr(text.find("Cost")),
                 "Cost: RPCs 2, regions 2, rows scanned 1, rows filtered 0, block bytes 25, result bytes 28\n"
                 "      files opened 1, skipped by time 0, by key range 0, by Bloom filter 0\n"
                 "      blocks 1, seeks 1, cache hits 0, bytes from disk 62, delete markers 0\n"
                 "Server 0: reads 0, writes 0\nServer 1: reads 1, writes 1\n");
    }

    void whatDescribePrintsCreatesTheSameFamily() {
        const std::string family =
            "{NAME => 'f', VERSIONS => 2, TTL => 'FOREVER', BLOOMFILTER => 'ROWCOL', COMPRESSION => 'LZ4', "
            "DATA_BLOCK_ENCODING => 'FAST_DIFF', BLOCKSIZE => 8192, IS_MOB => true, MOB_THRESHOLD => 9}";
        QCOMPARE(run("create 't', " + family + "\ndescribe 't'"), "Created table t\n" + family + "\n");
    }

    void readsAScriptSavedOnWindows() {
        QCOMPARE(run("\xEF\xBB\xBF"
                     "create 't',\r\n\t'f'\r\n\r\nlist\r\n"),
                 run("create 't', 'f'\nlist"));
    }

    void namesTheLineAndTheCauseOfAMistake_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* line, const char* cause) { QTest::newRow(line) << line << cause; };
        row("scna 't'", "there is no command \"scna\"");
        row("put 't', 'r'", "the form is: put 'TABLE'");
        row("scan 'u'", "there is no table 'u'");
        row("scan t", "expected text in quotes at \"t\"");
        row("scan \u2018t\u2019", "use plain quotes");
        row("scan 't", "the statement does not end");
        row("scan 't' 'u'", "expected a comma");
        row("scan 't', {RAW => true}", "a scan has no option RAW");
        row("scan 't', {LIMIT => 99999999999999999999}", "LIMIT must be a whole number");
        row("scan 't', {FILTER => 'PageFilter(1)'}", "the store has no filter PageFilter");
        row("scan 't', {FILTER => \"PrefixFilter('a\"}", "a closing quote");
        row("scan 't', [[[[[[[[[[[[[[[[[[[[[", "fewer nested brackets");
        row("get 't', \"#{`ls`}\"", "runs no Ruby");
        row("get 't', 'r', 'g:q'", "has no column family 'g'");
        row("create 'u', {NAME => 'f', COMPRESSION => 'ZSTD'}", "NONE, GZ, SNAPPY or LZ4");
        row("create 'u', {NAME => 'f', KEEP_DELETED_CELLS => true}", "only with its default");
    }

    void namesTheLineAndTheCauseOfAMistake() {
        QFETCH(QString, line);
        QFETCH(QString, cause);
        const QString message = messageOf<InputError>([&] { run("create 't',\n'f'\n" + line.toStdString()); }).c_str();
        QVERIFY2(message.startsWith("line 3: ") && message.contains(cause), qPrintable(message));
    }

    void goesOnAfterATypedMistake() {
        std::ostringstream prompts;
        QCOMPARE(run("scan 't'\nlist\n", false, &prompts), "0 table(s)\n");
        QCOMPARE(prompts.str(), "store> Error: there is no table 't'\nstore> store> ");
    }

    void filtersSurviveTheFilterLanguage() {
        using Mode = FilterList::Mode;
        const Filter filter = FilterList{
            Mode::All,
            {SingleColumnValueFilter{"f", "it's", CompareOp::GreaterOrEqual, std::string("\0:'\xFF, )", 7), false,
                                     true},
             FilterList{Mode::Any,
                        {ColumnRangeFilter{"", false, "b", true}, ColumnPrefixFilter{{"a", "b"}},
                         FilterList{Mode::All, {PrefixFilter{"'"}, KeyOnlyFilter{}, FirstKeyOnlyFilter{}}}}}}};
        QVERIFY(console::parseFilter(toFilterString(filter)) == filter);
    }
};

QTEST_GUILESS_MAIN(ConsoleTest)
#include "console_test.moc"
