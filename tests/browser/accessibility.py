from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def faults_on(page):
    """What axe-core finds against WCAG 2.2 AA, and any sideways scrolling."""
    page.emulate_media(reduced_motion="reduce")  # or it could judge a text that is still fading in
    options = {"runOnly": WCAG_22_AA, "resultTypes": ["violations"]}
    options["preload"] = False  # it would copy style sheets inline, which the pages forbid
    violations = Axe().run(page, options=options).response["violations"]
    faults = [
        f"{each['id']}: {node['html'][:200]}" for each in violations for node in each["nodes"]
    ]
    scrolls = page.evaluate("document.documentElement.scrollWidth > visualViewport.width + 1")
    return faults + ["scrolls sideways"] * scrolls
