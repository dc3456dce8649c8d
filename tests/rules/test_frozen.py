import pickle
from dataclasses import FrozenInstanceError, replace

import pytest

from bunco.rules.entries import Bell, End, Next, Shout


def test_a_frozen_class_behaves_as_a_frozen_dataclass_does():
    shout = Shout(2, seat=3)
    assert repr(shout) == "Shout(table=2, seat=3)"
    assert {shout, pickle.loads(pickle.dumps(shout)), replace(shout, seat=4)} == {Shout(2, 3), Shout(2, 4)}
    assert Next() != End() and Bell() == Bell() and shout != (2, 3)
    with pytest.raises(FrozenInstanceError):
        shout.seat = 4
