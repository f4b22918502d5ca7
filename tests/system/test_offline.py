"""`fetch` on the login node, then `build --offline` in a network namespace."""

from cluster import OfflineNode, share_downloads
from servers import Server
from support import stages_of


def test_after_fetch_a_build_does_not_even_try_the_network(pebble, toolchains):
    node = OfflineNode(pebble.folder)
    share_downloads(pebble, toolchains)
    with Server(pebble.repository.parent) as server:
        pebble.repository = f"{server.url}/git/project"
        pebble.recipe()
        recipe = pebble.catalogue / "recipes/pebble.yaml"
        recipe.write_text(recipe.read_text().replace("file://", ""))

        # The counter does see a try, and --offline makes none even when something is missing.
        pebble.build(wrapper=node.wrapper, expect=1)
        assert node.attempts() > 0
        assert "legacy-torch fetch" in pebble.build("--offline", wrapper=node.wrapper, expect=1).stderr
        assert node.attempts() == 0

        pebble.run("fetch", "--recipe", "pebble", "--python", "3.8")
        server.shutdown()
    assert stages_of(pebble.build("--offline", wrapper=node.wrapper))[-1] == "validate"
    assert node.attempts() == 0
