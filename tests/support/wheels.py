"""Small real wheels, so that pip and uv can be tried without an index."""

from zipfile import ZipFile


def write_wheel(folder, name, version, *, tag="py3-none-any", files=(), metadata=""):
    info = f"{name}-{version}.dist-info"
    files = dict(files) | {
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{metadata}",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
    }
    record = "".join(f"{path},,{len(text.encode())}\n" for path, text in files.items())
    with ZipFile(folder / f"{name}-{version}-{tag}.whl", "w") as wheel:
        for path, text in (files | {f"{info}/RECORD": f"{record}{info}/RECORD,,\n"}).items():
            wheel.writestr(path, text)
    return wheel.filename
