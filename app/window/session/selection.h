#pragma once

#include "app/window/session/document.h"

#include <QObject>
#include <QQmlEngine>

#include <set>
#include <string>
#include <vector>

namespace rowsmith::ui {

/// What the user has picked, on either canvas or in any panel. It is kept by name, so it follows its subject through
/// edits, and its indexes always fit the document's schema, design and layout.
class Selection : public QObject {
    Q_OBJECT
    QML_NAMED_ELEMENT(Selection)
    QML_UNCREATABLE("Use Session.selection")

public:
    enum class Kind { None, Table, Column, Relationship, HTable, Family, Member, Statement, SearchIndex, Relational };

    explicit Selection(const Document& document);

    Kind kind() const;
    const Subject& subject() const { return subject_; }
    /// For a Relationship: among the foreign keys of Subject::table.
    int foreignKey() const { return foreignKey_; }
    /// The picked source tables. The last is Subject::table.
    const std::vector<int>& tables() const { return tables_; }

    void select(const Subject& subject);
    void selectTables(const std::vector<int>& tables);
    void selectRelationship(int table, int foreignKey);
    Q_INVOKABLE void clear() { select({}); }
    /// Asks the canvases to bring the selection and its counterparts into view.
    Q_INVOKABLE void reveal() { emit revealRequested(); }

    // What the selection is or stands for on each side.
    const std::set<int>& relatedTables() const { return relatedTables_; }
    const std::set<int>& relatedHTables() const { return relatedHTables_; }
    const std::set<int>& relatedSearchIndexes() const { return relatedSearchIndexes_; }
    /// Empty where whole tables are meant.
    const std::set<TableColumn>& relatedColumns() const { return relatedColumns_; }
    /// Whether a statement of the workload uses what is selected.
    bool touchesStatement(int statement) const;

signals:
    void changed();
    void revealRequested();

private:
    struct Names {
        std::string htable;
        std::string family;
        std::string alias;
        std::string column;
        std::string statement;
        std::string searchIndex;
        std::vector<std::string> tables;
        size_t htableCount = 0;
        size_t familyCount = 0;
        size_t searchIndexCount = 0;
    };

    void remember();
    void follow();
    void relate();
    void relateHTable();
    void relateTables();

    const Document& document_;
    Subject subject_;
    int foreignKey_ = -1;
    std::vector<int> tables_;
    Names names_;
    std::set<int> relatedTables_;
    std::set<int> relatedHTables_;
    std::set<int> relatedSearchIndexes_;
    std::set<TableColumn> relatedColumns_;
};

} // namespace rowsmith::ui
