import json

from tools import schema


def test_the_packaged_schema_has_every_option():
    assert json.loads(schema.FILE.read_bytes()) == schema.records_schema(), schema.__doc__
