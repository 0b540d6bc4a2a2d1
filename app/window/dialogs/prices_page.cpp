#include "app/window/dialogs/pages.h"
#include "model/price_fields.h"

namespace rowsmith::ui {
namespace {

class PricesPage : public DialogPage {
public:
    using DialogPage::DialogPage;

    void describe(DialogView& view) override {
        view.title = "Prices and weights";
        view.subtitle =
            "Money is in any one currency. The defaults are round guesses in US dollars, so put in your own.";
        view.size = {860, 440};
        QStringList groups;
        for (const PriceField& field : priceFields()) {
            if (!groups.contains(field.group)) {
                groups << field.group;
                view.item({}, field.group);
            }
            if (groups.size() - 1 != chosen)
                continue;
            view.quantity(field.label, project().prices.*field.member, field.lowest, field.highest,
                          [this, &field](auto value) { edit([&](Prices& prices) { prices.*field.member = *value; }); });
            view.form.with("remark", field.meaning);
        }
        view.aside = true;
        view.action = project().prices == Prices{} ? "" : "Back to the defaults";
        view.act = [this] { edit([](Prices& prices) { prices = {}; }); };
    }

private:
    void edit(const std::function<void(Prices&)>& change) const {
        document().edit("change the prices", [&](Project& project) { change(project.prices); });
    }
};

} // namespace

std::unique_ptr<DialogPage> pricesPage(Session& session, DialogFrame& frame) {
    return std::make_unique<PricesPage>(session, frame);
}

} // namespace rowsmith::ui
