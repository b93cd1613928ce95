"""Strategies for input that is wrong: made from nothing, or by damaging what is right."""

import json
from copy import deepcopy

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from tests.support.search import EFFORT, SEED

ODD_TEXTS = [
    "", " ", "\0", "a\0b", "\ud800", "\udfff1", "\n", "1\n", "\r", "\t", "\x1a", "\x7f", "\x85",
    "\ufeff", "\uffff", "\u202e", "\U0010ffff", "٣", "１２", "²", "½", "ß", "İ", "ﷺ" * 40,
    "%s", "%(x)s", "%", "{0}", "'", '"', "\\", "<b>", "&", "=1+1", "../x", ",", ";", "|", ".", "-",
    "0", "-0", "-1", "0.001", "1e3", "1e999", "1e-999", "1e999999999", "1_000", "0x10", "+1",
    "NaN", "sNaN", "Infinity", "null", "true", "1.000,00", "1,000", "(1.00)", "1 €",
    "1000000000.00", "1000000000.01", str(2**31), str(2**63), "9" * 400, "9" * 5000, "x" * 300,
    "0000-00-00", "0001-01-01", "9999-12-31", "2026-02-30", "31/12/9999", "01/02/03", "99999999",
    "2026-06-09T25:00", "2958466", "Jun-2026", "00000000T", "X0000000T",
]  # fmt: skip
# Written out, since no encoder would write them.
ODD_LITERALS = [
    "NaN", "Infinity", "-Infinity", "nan", "inf", "1e999", "1e-999", "1e99999999999999999999",
    "-0", "-0.0", "9" * 5000, "0x" + "f" * 5000, "0." + "1" * 5000, '"\\ud800"', '"\\u0000"',
    "1979-05-27", "1979-05-27T07:32:00Z", "07:32:00",
    "[" * 150 + "]" * 150, "[" * 400 + "]" * 400, "[" * 5000 + "]" * 5000,
    '{"a":' * 150 + "1" + "}" * 150, '{"a":' * 2000 + "1" + "}" * 2000,
    "{" + "a." * 1100 + "a=1}",
]  # fmt: skip
ODD_NUMBERS = [0, 1, -1, 2, 8, 10, 2**31, 2**63, -(2**63) - 1, 10**400, 0.1, 1.0, 1e308, 5e-324]


class Literal(str):
    """Goes into JSON or TOML as it is."""


texts = st.sampled_from(ODD_TEXTS) | st.text(st.characters(exclude_categories=()), max_size=12)
scalars = st.one_of(
    texts,
    st.sampled_from(ODD_NUMBERS),
    st.sampled_from(ODD_LITERALS).map(Literal),
    st.sampled_from([None, True, False]),
    st.integers(),
)
values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(texts, scalars, max_size=2)


def fuzz(examples, *strategies, **named):
    """`given`, seeded. A test shares its fixtures among its examples, and must undo each."""

    def decorate(test):
        limits = settings(max_examples=examples * EFFORT, suppress_health_check=list(HealthCheck))
        return seed(SEED)(limits(given(*strategies, **named)(test)))

    return decorate


def places_in(value):
    """Each container in it, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


@st.composite
def altered(draw, originals, replacements=values):
    """One of the originals, with a few of its parts replaced, moved, repeated or left out."""
    document = deepcopy(draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 2))):
        if not (places := list(places_in(document))):
            break
        holder, key = draw(st.sampled_from(places))
        match draw(st.sampled_from(["replace", "replace", "replace", "borrow", "drop", "repeat"])):
            case "replace":
                holder[key] = draw(replacements)
            case "borrow":
                lender, lent = draw(st.sampled_from(places))
                holder[key] = deepcopy(lender[lent])
            case "drop":
                del holder[key]
            case "repeat" if isinstance(holder, list):
                holder.insert(key, deepcopy(holder[key]))
            case "repeat":
                holder[draw(texts)] = deepcopy(holder[key])
    return document


@st.composite
def spliced(draw, originals, insertions=texts):
    """One of the originals, texts or bytes, with a few stretches overwritten or cut out."""
    content = draw(originals)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.sampled_from(range(len(content) + 1)))
        end = start + draw(st.sampled_from([0, 1, 4, 20, len(content)]))
        content = content[:start] + draw(insertions) + content[end:]
    return content


def as_json(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{as_json(k)}:{as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(as_json, value)) + "]"
    return str(value) if isinstance(value, Literal) else json.dumps(value)


def as_toml(document):
    def inline(value):
        if isinstance(value, dict):
            return "{" + ",".join(f"{inline(k)}={inline(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ",".join(map(inline, value)) + "]"
        return str(value) if isinstance(value, Literal) else json.dumps(value, ensure_ascii=False)

    return "".join(f"{inline(key)} = {inline(value)}\n" for key, value in document.items())


def as_bytes(text, encoding="utf-8"):
    return text.encode(encoding, "surrogatepass" if encoding.startswith("utf") else "replace")


scraps = texts.map(as_bytes) | st.binary(max_size=6)
encodings = st.sampled_from(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-32-be", "windows-1252"])
