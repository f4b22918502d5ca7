"""Prints, as JSON, each operator's overloads in the order in which they are tried, and each one's dispatch keys."""

import json
import re

import torch

schemas = torch._C._jit_get_all_schemas()
overloads = {
    name: [str(schema) for schema in torch._C._jit_get_schemas_for_operator(name)]
    for name in {schema.name for schema in schemas}
}
kernels = [
    f"{name} for {key}"
    for name in {f"{schema.name}.{schema.overload_name}".rstrip(".") for schema in schemas}
    for key in re.findall(r"^([A-Z]\S+): registered at", torch._C._dispatch_dump(name), re.MULTILINE)
]
print(json.dumps({"overloads": overloads, "kernels": kernels}))
