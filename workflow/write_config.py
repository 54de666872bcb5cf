"""Print config.yaml from the settings classes, which hold the defaults and their descriptions."""

from collections.abc import Iterator

import yaml
from pydantic import BaseModel

from moor.settings import Settings

HEADER = """\
# Every setting, at its default. null leaves the choice to MOOR or to the data set's reader.
# Change settings here, in a file of your own (--configfile FILE), or on the command line
# (--config seed=1 'search={method: evolutionary}'). Unknown keys are refused.
"""


def lines(section: BaseModel, indent: str = "") -> Iterator[str]:
    plain = section.model_dump(mode="json")
    for name, field in type(section).model_fields.items():
        value = getattr(section, name)
        if isinstance(value, BaseModel):
            yield from [] if indent else [""]
            yield f"{indent}{name}:  # {field.description}"
            yield from lines(value, indent + "  ")
        else:
            text = yaml.safe_dump([plain[name]], default_flow_style=True).strip()[1:-1]
            yield f"{indent}{name}: {text}  # {field.description}"


def config_text() -> str:
    return "\n".join([HEADER, *lines(Settings()), ""])


if __name__ == "__main__":
    print(config_text(), end="")
