"""Usage: conda_install.py PREFIX SPEC...; for machines with no conda client."""

import asyncio
import sys

from rattler import VirtualPackage, install, solve


async def main(prefix: str, specs: list[str]) -> None:
    machine = VirtualPackage.detect()
    records = await solve(["conda-forge"], specs, virtual_packages=machine)
    await install(records, target_prefix=prefix)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2:]))
