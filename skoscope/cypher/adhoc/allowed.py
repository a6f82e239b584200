"""The words and functions of a query that only reads the graph."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.upper().split())


OPENINGS = _words("match optional unwind with return call")

KEYWORDS = OPENINGS | _words(
    """
    where union all distinct as order by asc ascending desc descending skip offset limit
    and or xor not in is null true false starts ends contains case when then else end
    exists count collect any shortest trail acyclic
    """
)

OTHER_CLAUSES = _words(
    "create merge insert set remove delete detach nodetach foreach load use show terminate yield"
)
"""They may follow a reading clause, so no variable may go by their names."""

STATEMENTS = OTHER_CLAUSES | _words(
    """
    alter drop copy export import attach install uninstall update begin commit rollback checkpoint
    comment grant deny revoke start stop enable rename explain profile cypher using
    """
)
"""Words that the engines know, so they are refused as such and not as misspelt ones."""

_BOTH = """
    avg max min sum percentileCont percentileDisc none single coalesce nullIf
    id keys labels length nodes properties relationships range size
    abs acos asin atan atan2 ceil cos cot degrees floor log log10 pi radians round sign sin sqrt tan
    left right lower upper toLower toUpper trim ltrim rtrim replace reverse substring
    date duration timestamp
"""
_NEO4J = """
    allShortestPaths shortestPath elementId endNode startNode type valueType stDev stDevP
    head last tail reduce isEmpty isNaN e exp haversin rand randomUUID
    btrim char_length character_length normalize split
    toBoolean toBooleanList toBooleanOrNull toFloat toFloatList toFloatOrNull
    toInteger toIntegerList toIntegerOrNull toString toStringList toStringOrNull
    datetime localdatetime localtime time date.truncate datetime.truncate datetime.fromEpoch
    datetime.fromEpochMillis duration.between duration.inDays duration.inMonths duration.inSeconds
    point point.distance point.withinBBox vector.similarity.cosine vector.similarity.euclidean
"""
_LADYBUG = """
    cast typeof label rels start_node end_node is_acyclic is_trail count_if ifnull greatest least
    cbrt ceiling ln log2 pow random gen_random_uuid hash md5 sha256
    concat concat_ws ends_with starts_with initcap lcase ucase levenshtein lpad rpad repeat substr
    regexp_extract regexp_extract_all regexp_full_match regexp_matches regexp_replace
    regexp_split_to_array split_part string_split string to_string to_double to_int64
    list_any_value list_append list_concat list_contains list_distinct list_element list_extract
    list_filter list_has_all list_has_any list_max list_min list_position list_prepend list_product
    list_reduce list_reverse list_reverse_sort list_slice list_sort list_sum list_to_string
    list_transform list_unique cardinality map map_extract map_keys map_values struct_extract
    current_date current_timestamp date_part date_trunc interval make_date
"""
FUNCTIONS = _words(_BOTH + _NEO4J + _LADYBUG)
