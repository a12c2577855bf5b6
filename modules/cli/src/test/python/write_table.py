"""Writes one random table with several real writers. Usage: write_table.py SEED FOLDER"""

import datetime
import decimal
import pathlib
import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 120


def columns(random):
    """Each kind of column, with its type in PostgreSQL."""

    def whole(high):
        return random.integers(0, high, ROWS)

    def moments():
        return pd.Series(pd.Timestamp("2023-01-01") + pd.to_timedelta(whole(86_400 * 500), unit="s"))

    zone = random.choice(["America/Los_Angeles", "Europe/Berlin", "Asia/Kolkata"])
    unit = random.choice(["s", "ms", "us", "ns"])
    return {
        "amount": (pd.Series(random.normal(0, 50, ROWS).round(4)), "float8"),
        "count": (pd.Series(whole(1000), dtype="Int64"), "int4"),
        "price": (pd.Series([decimal.Decimal(int(cents)).scaleb(-2) for cents in whole(99_999)]), "numeric(9, 2)"),
        "open": (pd.Series(whole(2) > 0, dtype="boolean"), "boolean"),
        "town": (pd.Series(random.choice(["Köln", "São Paulo", "東京", 'a "b", c'], ROWS)), "text"),
        "size": (pd.Series(random.choice(["small", "medium", "large"], ROWS), dtype="category"), "char(8)"),
        "account": (pd.Series(7_000_000_000_000_000_001 + whole(4), dtype="Int64"), "int8"),
        "day": (moments().dt.date, "date"),
        "seen": (moments().dt.as_unit(unit), "timestamp"),
        "sent": (moments().dt.tz_localize("UTC").dt.tz_convert(zone), "timestamptz"),
        "opens": (pd.Series([datetime.time(hour, 30, 15) for hour in whole(24)]), "time"),
        "took": (pd.Series(pd.to_timedelta(whole(300_000), unit="s")).dt.as_unit(unit), "interval"),
    }


def write_workbook(frame, path):
    # A sheet holds no zones, and only 15 digits of a number.
    sheet = frame.assign(**{name: frame[name].astype("string") for name in ("sent", "account")})
    with pd.ExcelWriter(path, engine="openpyxl") as writer:
        sheet.to_excel(writer, index=False)
        for cell in writer.book.active.iter_rows(min_row=2, min_col=frame.columns.get_loc("took") + 1):
            cell[0].number_format = "[h]:mm:ss"


def main(seed, folder):
    random = np.random.default_rng(seed)
    kinds = columns(random)
    names = random.permutation(list(kinds))
    frame = pd.DataFrame({name: kinds[name][0].mask(random.random(ROWS) < random.choice([0, 0.1])) for name in names})
    frame["y"] = (kinds["amount"][0] + 20 * kinds["open"][0].astype(float) + random.normal(0, 5, ROWS)).round(4)

    frame.to_csv(folder / "pandas.csv", index=False)
    frame.to_parquet(folder / "pandas.parquet", compression=random.choice(["snappy", "zstd", "gzip"]))
    table = pa.Table.from_pandas(frame).replace_schema_metadata()
    (folder / "pyarrow").mkdir()
    for part in range(12):
        pq.write_table(table.slice(10 * part, 10), folder / "pyarrow" / f"part-{part}.parquet", row_group_size=7)
    # DuckDB overflows on an empty duration in a coarser unit.
    microseconds = frame.assign(took=frame["took"].dt.as_unit("us"))
    duckdb.from_arrow(pa.Table.from_pandas(microseconds)).write_parquet(str(folder / "duckdb.parquet"))
    write_workbook(frame, folder / "openpyxl.xlsx")
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "libreoffice", "openpyxl.xlsx"],
        cwd=folder,
        check=True,
    )
    (folder / "columns.sql").write_text(", ".join([f'"{name}" {kinds[name][1]}' for name in names] + ["y float8"]))


if __name__ == "__main__":
    main(int(sys.argv[1]), pathlib.Path(sys.argv[2]).resolve())
