"""Edits to the owner's two files, the box's config and the Pi's config.txt, that leave the rest as it is."""

import json
import re
import tomllib
from typing import Any

from .changes import Failed

_BEGIN, _END = "# Bunco box: begin", "# Bunco box: end"
_BLOCK = re.compile(rf"^{_BEGIN}\r?$.*?^{_END}\r?$\n?", re.MULTILINE | re.DOTALL)


def parsed(config: str) -> dict[str, Any] | None:
    try:
        return tomllib.loads(config.removeprefix("\ufeff"))
    except ValueError:
        return None


def setting(config: str, section: str, key: str) -> Any:
    found = (parsed(config) or {}).get(section)
    return found.get(key) if isinstance(found, dict) else None


def with_setting(config: str, section: str, key: str, value: str) -> str:
    """Raises Failed unless the result means the same as before but for that one setting."""
    if setting(config, section, key) == value:
        return config
    before, line = parsed(config), f"{key} = {json.dumps(value)}"
    end = "\r\n" if "\r\n" in config else "\n"
    whole = config if config.endswith("\n") or not config else config + end
    if heading := re.search(rf"^[\ufeff \t]*\[[ \t]*{section}[ \t]*\].*\n((?![ \t]*\[).*\n)*", whole, re.M):
        old = rf"""^([ \t]*){key}[ \t]*=[ \t]*("[^"\n]*"|'[^'\n]*'|[^\s#]+)"""
        body, found = re.subn(old, lambda match: match[1] + line, heading[0], count=1, flags=re.MULTILINE)
        body = body if found else body.replace("\n", f"\n{line}{end}", 1)
        edited = whole[: heading.start()] + body + whole[heading.end() :]
    else:
        edited = f"{whole}{end}[{section}]{end}{line}{end}"
    others = (before or {}).get(section, {})
    if (
        before is None
        or not isinstance(others, dict)
        or parsed(edited) != {**before, section: {**others, key: value}}
    ):
        raise Failed(
            f"the config cannot be edited safely. Put `{line}` under [{section}], and run this again."
        )
    return edited


def without_bus(boot: str) -> str:
    return _BLOCK.sub("", boot)


def with_bus(boot: str, *, spi: bool) -> str:
    """Adds a marked block for the panel's bus. An I2C speed that the owner chose stands."""
    own_speed = re.search(r"^[^#\n]*\bi2c(_arm|1)?_baudrate=", without_bus(boot), re.MULTILINE)
    wanted = ["spi=on"] if spi else ["i2c_arm=on", *([] if own_speed else ["i2c_arm_baudrate=400000"])]
    # [all], because the file may end in a section for one model.
    block = "".join(f"{line}\n" for line in (_BEGIN, "[all]", *(f"dtparam={each}" for each in wanted), _END))
    if _BLOCK.search(boot):
        return _BLOCK.sub(block, boot)
    return boot + ("\n" if boot and not boot.endswith("\n") else "") + block
