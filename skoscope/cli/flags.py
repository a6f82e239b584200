"""How the command line spells the options that messages name."""

from skoscope.model.messages import Option

_IRREGULAR = {
    Option("annotation_set"): "--set",
    Option("categories"): "--category",
    Option("columns"): "--column",
    Option("concepts"): "--concept",
    Option("disambiguate", off=True): "--no-disambiguation",
    Option("path"): "--workspace",
    Option("slices"): "--slice",
    Option("subjects", off=True): "--no-subjects",
    Option("text_columns"): "--text-column",
}


def flag(option: Option) -> str:
    return _IRREGULAR.get(option) or "--" + option.keyword.replace("_", "-")
