#include "rules/query/typing/function_table.h"

#include <vector>

namespace rowsmith::query {
namespace {

using enum Dialect;

constexpr Signature table[]{
    // SQLite's own, which its dialect keeps whole.
    {"abs round sign ceil ceiling floor trunc mod log min max date time datetime char quote substr substring", "a*",
     'a', "$0($*)", Sqlite},
    {"length instr", "a*", 'i', "$0($*)", Sqlite},
    {"lower upper", "t", 't', "$0($1)", Sqlite},
    {"format", "ta*", 't', "printf($*)", Sqlite},
    {"current_timestamp", "", 'm', "rs_truncate('second', rs_now())", Sqlite},
    {"random", "", 'i', "CAST((rs_random() - 0.5) * 1.8e19 AS INTEGER)", Sqlite},
    {"json_extract", "tt*", 'a', "$0($*)", Sqlite},
    {"printf strftime", "ta*", 't', "$0($*)"},
    {"datetime", "a*", 't', "$0($*)"},
    {"julianday", "a*", 'f', "$0($*)"},
    {"unixepoch", "a*", 'i', "$0($*)"},
    {"typeof", "a", 't', "$0($1)"},
    {"likely unlikely", "a", 'a', "$1"},
    {"glob", "tt", 'b', "$0($*)"},

    // Numbers
    {"sqrt exp ln log10 log2 sin cos tan asin acos atan degrees radians", "f", 'f', "$0($1)"},
    {"log", "f", 'f', "ln($1)", MySql},
    {"log", "f", 'f', "ln($1)", SqlServer},
    {"log", "ff", 'f', "log($2, $1)", SqlServer},
    {"log", "f", 'f', "log10($1)"},
    {"log atan2", "ff", 'f', "$0($*)"},
    {"power pow", "ff", 'f', "pow($*)"},
    {"square", "f", 'f', "pow($1, 2)"},
    {"pi", "", 'f', "pi()"},
    {"sign", "f", 'i', "sign($1)"},
    {"bitand", "ii", 'i', "($1 & $2)"},
    {"random rand", "", 'f', "rs_random()"},
    {"gen_random_uuid uuid_generate_v4 uuid_generate_v1 uuid_generate_v1mc newid newsequentialid", "", 'u',
     "rs_uuid()"},
    {"uuid", "", 't', "rs_uuid()"},
    {"sys_guid", "", 'x', "rs_unhex(replace(rs_uuid(), '-', ''))"},

    // Text
    {"lower lcase", "t", 't', "rs_lower($1)"},
    {"upper ucase", "t", 't', "rs_upper($1)"},
    {"initcap reverse md5", "t", 't', "rs_$0($1)"},
    {"length", "t", 'i', "length(CAST($1 AS BLOB))", MySql},
    {"length char_length character_length", "t", 'i', "length($1)"},
    {"len", "t", 'i', "length(rtrim($1))"},
    {"octet_length lengthb", "t", 'i', "length(CAST($1 AS BLOB))"},
    {"substr substring mid", "ti", 't', "rs_substring($*)"},
    {"substr substring mid", "tii", 't', "rs_substring($*)"},
    {"left right repeat", "ti", 't', "rs_$0($*)"},
    {"replicate", "ti", 't', "rs_repeat($*)"},
    {"space", "i", 't', "rs_repeat(' ', $1)"},
    {"lpad rpad", "ti", 't', "rs_$0($*, ' ')"},
    {"lpad rpad", "tit", 't', "rs_$0($*)"},
    {"trim btrim", "t", 't', "trim($1)"},
    {"ltrim rtrim", "t", 't', "$0($1)"},
    {"btrim ltrim rtrim", "tt", 't', "rs_trim_whole($*, '$0')", MySql},
    {"trim btrim", "tt", 't', "trim($*)"},
    {"ltrim rtrim", "tt", 't', "$0($*)"},
    {"replace", "tt", 't', "replace($*, '')", Oracle},
    {"replace", "ttt", 't', "replace($1, coalesce($2, ''), coalesce($3, ''))", Oracle},
    {"replace", "ttt", 't', "rs_replace($*, $c)", SqlServer},
    {"replace", "ttt", 't', "replace($*)"},
    {"translate", "ttt", 't', "rs_translate($*)"},
    {"position strpos instr", "tt", 'i', "rs_position($1, $2, 1, $c)"},
    {"instr", "tti", 'i', "rs_position($*, $c)"},
    {"locate charindex", "tt", 'i', "rs_position($2, $1, 1, $c)"},
    {"locate charindex", "tti", 'i', "rs_position($2, $1, $3, $c)"},
    {"split_part substring_index", "tti", 't', "rs_$0($*)"},
    {"find_in_set", "tt", 'i', "rs_$0($*, $c)"},
    {"starts_with", "tt", 'b', "(instr($*) = 1)"},
    {"concat_ws", "tt*", 't', "rs_concat_with($*)"},
    {"ascii", "t", 'i', "iif($1 = '' COLLATE BINARY, 0, unicode($1))"},
    {"unicode", "t", 'i', "unicode($1)"},
    {"chr char nchar", "i", 't', "iif($1 NOT NULL, char($1), NULL)"},
    {"hex", "x", 't', "iif($1 NOT NULL, hex($1), NULL)", MySql},
    {"hex rawtohex", "a", 't', "hex($1)"},
    {"unhex hextoraw", "t", 'x', "rs_unhex($1)"},
    {"regexp_like", "tt", 'b', "rs_matches($*, 'c')"},
    {"regexp_like", "ttt", 'b', "rs_matches($*)"},
    {"to_number", "n", 'n', "$1"},
    {"json_extract", "tt", 'j', "($1 -> $2)"},
    {"json_unquote", "t", 't', "iif($1 GLOB '\"*\"', $1 ->> '$', $1)"},
    {"json_value", "tt", 't', "iif(json_type($*) IN ('true', 'false'), $1 -> $2, CAST($1 ->> $2 AS TEXT))"},
    {"json_array_length jsonb_array_length", "t", 'i', "json_array_length($1)"},

    // Times
    {"now current_timestamp localtimestamp sysdate utc_timestamp", "", 'm', "rs_truncate('second', rs_now())", MySql},
    {"sysdate current_date", "", 'm', "rs_truncate('second', rs_now())", Oracle},
    {"now current_timestamp localtimestamp transaction_timestamp statement_timestamp clock_timestamp getdate "
     "getutcdate "
     "sysdatetime sysutcdatetime sysdatetimeoffset systimestamp sysdate utc_timestamp",
     "", 'm', "rs_now()"},
    {"now", "i", 'm', "rs_now()"},
    {"current_date curdate utc_date", "", 'd', "substr(rs_now(), 1, 10)"},
    {"current_time curtime localtime utc_time", "", 'h', "substr(rs_now(), 12, 8)"},
    {"date", "d", 'd', "substr($1, 1, 10)"},
    {"time", "h", 'h', "$1"},
    {"timestamp", "m", 'm', "$1"},
    {"year month day hour minute quarter", "s", 'i', "rs_extract('$0', $1)"},
    {"second", "s", 'i', "(rs_extract('microsecond', $1) / 1000000)"},
    {"dayofmonth", "s", 'i', "rs_extract('day', $1)"},
    {"dayofyear", "s", 'i', "rs_extract('doy', $1)"},
    {"dayofweek", "s", 'i', "(rs_extract('dow', $1) + 1)"},
    {"weekday", "s", 'i', "(rs_extract('isodow', $1) - 1)"},
    {"weekofyear", "s", 'i', "rs_extract('isoweek', $1)"},
    {"week", "s", 'i', "rs_extract('week', $1)"},
    {"monthname", "s", 't', "rs_format_percent($1, '%M')"},
    {"dayname", "s", 't', "rs_format_percent($1, '%W')"},
    {"date_trunc datetrunc", "tm", 'm', "rs_truncate($*)"},
    {"last_day", "m", 'm', "rs_shift(rs_last_day($1), rs_interval_between(rs_micros(substr($1, 12))))", Oracle},
    {"last_day eomonth", "s", 'd', "rs_last_day($1)"},
    {"add_months", "mi", 'm', "rs_add_months($*)"},
    {"months_between", "mm", 'f', "rs_months_between($*)"},
    {"datediff", "ss", 'i', "rs_boundaries('day', $2, $1)"},
    {"datediff datediff_big", "tss", 'i', "rs_boundaries($*)"},
    {"timestampdiff", "tss", 'i', "rs_whole_units($*)"},
    {"age", "mm", 'v', "rs_age($*)"},
    {"age", "m", 'v', "rs_age(rs_truncate('day', rs_now()), $1)"},
    {"to_days", "s", 'i', "rs_boundaries('day', '0000-01-01', $1)"},
    {"unix_timestamp", "", 'i', "(rs_micros(rs_now()) / 1000000)"},
    {"unix_timestamp", "m", 'i', "(rs_micros($1) / 1000000)"},
    {"from_unixtime to_timestamp", "f", 'm', "rs_shift('1970-01-01', rs_interval($1, 'second'))"},
    {"date_format time_format", "st", 't', "rs_format_percent($*)"},
    {"str_to_date", "tt", 'm', "rs_parse_percent($*)"},
    {"to_date", "tt", 'm', "rs_parse_picture($*)", Oracle},
    {"to_date", "tt", 'd', "substr(rs_parse_picture($*), 1, 10)"},
    {"to_timestamp", "tt", 'm', "rs_parse_picture($*)"},
    {"make_date datefromparts", "iii", 'd', "rs_make_date($*)"},
};

} // namespace

std::span<const Signature> signatures() {
    return table;
}

} // namespace rowsmith::query
