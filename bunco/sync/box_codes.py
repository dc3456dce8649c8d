"""A table's code: five digits that say where the host is, then seven that are the table's password.

The five are the last two numbers of the host's IPv4 address. A box on the same network shares the first two.
"""

from bunco.rules.errors import Malformed
from bunco.rules.setup import MOST_PLAYERS

MOST_TABLES = MOST_PLAYERS // 4
PLACE_DIGITS = 5
PASSWORD_DIGITS = 7
DIGITS = PLACE_DIGITS + PASSWORD_DIGITS
GROUP = 4


def code_of(host_address: str, password: str) -> str:
    third, fourth = map(int, host_address.split(".")[2:])
    return f"{third * 256 + fourth:0{PLACE_DIGITS}}{password}"


def host_in(code: str, own_address: str) -> str:
    third, fourth = divmod(int(code[:PLACE_DIGITS]), 256)
    if third > 255:
        raise Malformed("no code starts like that. Check it on the host")
    return ".".join([*own_address.split(".")[:2], str(third), str(fourth)])


def password_in(code: str) -> str:
    return code[PLACE_DIGITS:]


def read_code(text: str) -> str:
    digits = "".join(text.replace("-", " ").split())
    if len(digits) != DIGITS or not (digits.isascii() and digits.isdigit()):
        raise Malformed(f"a table's code is {DIGITS} digits; the host's menu shows it under Linked boxes")
    return digits


def grouped(code: str) -> str:
    return " ".join(code[first : first + GROUP] for first in range(0, len(code), GROUP))
