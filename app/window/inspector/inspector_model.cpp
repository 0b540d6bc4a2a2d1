#include "app/window/inspector/inspector_model.h"

#include "app/window/designing/selection_actions.h"
#include "app/window/inspector/page.h"
#include "app/window/inspector/sample_keys.h"

namespace rowsmith::ui {

InspectorModel::InspectorModel(QObject* parent) : ViewModel(parent) {
    connect(&sampler_, &Worker::failed, this, [this](const QString& reason) {
        keys_ = {QVariantMap{{"problem", reason}}};
        describe();
    });
}

void InspectorModel::followSelection() {
    findSampleKeys();
    describe();
    const Subject& subject = selection().subject();
    const std::array shown{static_cast<int>(selection().kind()),    subject.htable,    subject.node,
                           subject.htable < 0 ? subject.table : -1, subject.statement, subject.searchIndex};
    if (std::exchange(shown_, shown) != shown)
        emit turned();
}

void InspectorModel::describe() {
    const auto fold = [this](FormLines& lines, const QString& label) {
        lines.fold(label, openFolds_.contains(label), [this, label] {
            if (!openFolds_.remove(label))
                openFolds_.insert(label);
            describe();
        });
        return openFolds_.contains(label);
    };
    Page page{Editor(*session()), document(), document().layout(), selection().subject(), fold, keys_};
    // In the order of Selection::Kind.
    constexpr std::array pages{describeDesign,      describeTables,    describeColumn, describeRelationship,
                               describeHTable,      describeFamily,    describeMember, describeStatement,
                               describeSearchIndex, describeRelational};
    pages.at(static_cast<size_t>(selection().kind()))(page);
    icon_ = page.icon;
    kind_ = page.kind;
    title_ = page.title;
    addSelectionActions(page.lines, *session());
    form_.show(std::move(page.lines));
    emit changed();
}

void InspectorModel::findSampleKeys() {
    const int htable = selection().kind() == Selection::Kind::HTable ? selection().subject().htable : -1;
    if (std::exchange(keysOf_, htable) != htable) {
        keys_.clear();
        keysFrom_.reset();
        sampler_.abandon();
    }
    const auto assessment = document().assessment();
    if (htable < 0 || !assessment || assessment == keysFrom_ ||
        assessment->analysis.layout.htables[htable].nodes.empty())
        return;
    keysFrom_ = assessment;
    sampler_.start(
        [assessment, htable, samples = session()->samples(), options = session()->sampleOptions(),
         project = document().project()](const Progress& progress) {
            return sampleKeys(assessment->analysis.layout, htable, *samples->sampleOf(project, options, progress),
                              progress);
        },
        [this](const QVariantList& keys) {
            keys_ =
                keys.isEmpty() ? QVariantList{QVariantMap{{"problem", "The sample has no rows of this table."}}} : keys;
            describe();
        });
}

} // namespace rowsmith::ui
