#include "tests/export/schema_check.h"

#include "model/import/text.h"
#include "model/wording.h"

#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

namespace rowsmith::testing {

std::string exportSchemaFaults(const std::string& text) {
    using valijson::adapters::NlohmannJsonAdapter;
    const auto rules =
        nlohmann::json::parse(readFileBytes(ROWSMITH_SOURCE_DIR "/resources/schemas/export.schema.json"));
    const auto document = nlohmann::json::parse(text);
    valijson::Schema schema;
    valijson::SchemaParser().populateSchema(NlohmannJsonAdapter(rules), schema);
    valijson::ValidationResults results;
    valijson::Validator().validate(schema, NlohmannJsonAdapter(document), &results);
    std::string faults;
    for (const auto& error : results)
        faults += joined(error.context, "") + ": " + error.description + '\n';
    return faults;
}

} // namespace rowsmith::testing
