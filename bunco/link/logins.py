"""The broker's logins. All come from the host's one secret, so the host can show any table's code.

Run with the secret's file, it prints them for systemd/mosquitto/setup.
"""

import hmac
import re
import sys
from pathlib import Path
from typing import NamedTuple

from bunco.rules.errors import Malformed
from bunco.sync.box_codes import MOST_TABLES, PASSWORD_DIGITS


class Login(NamedTuple):
    user: str
    password: str


def read_secret(path: str) -> str:
    secret = Path(path).read_bytes()[:200].strip()
    if not secret.isalnum():
        raise Malformed(f"{path} does not hold the link's secret; delete it and run the installer again")
    return secret.decode()


def host_login(secret: str) -> Login:
    return Login("host", _drawn(secret, "host"))


def home_login(secret: str) -> Login:
    return Login("home", _drawn(secret, "home")[:24])


def table_user(table: int) -> str:
    return f"table-{table}"


def table_login(secret: str, table: int) -> Login:
    number = int(_drawn(secret, table_user(table)), 16) % 10**PASSWORD_DIGITS
    return Login(table_user(table), f"{number:0{PASSWORD_DIGITS}}")


def finder_key(secret: str, table: int) -> str:
    """Signs a table's search for its host, which the whole network hears. It is too long to be guessed."""
    return _drawn(secret, f"finder-{table}")[:32]


def password_of(secret: str, user: str) -> str | None:
    if table := re.fullmatch("table-([1-9][0-9]{0,2})", user):
        return table_login(secret, int(table[1])).password
    return dict([host_login(secret), home_login(secret)]).get(user)


def _drawn(secret: str, user: str) -> str:
    return hmac.new(secret.encode(), user.encode(), "sha256").hexdigest()


def _print_all(path: str) -> None:
    try:
        secret = read_secret(path)
    except (Malformed, OSError) as error:
        sys.exit(str(error))
    tables = (table_login(secret, table) for table in range(1, MOST_TABLES + 1))
    for login in (host_login(secret), home_login(secret), *tables):
        print(":".join(login))


if __name__ == "__main__":
    _print_all(sys.argv[1])
