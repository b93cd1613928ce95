/** Tells a browser that is below the floor so. ES5 and not a module, so that any browser runs it. */
(function () {
  "use strict";

  var script = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
  var words = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=old-browser]"));
  var notice = document.createElement("p");
  notice.className = "old-browser";
  notice.setAttribute("role", "alert");
  notice.textContent = words.content;
  // Not from a style sheet, of which such a browser may understand little.
  notice.style.cssText =
    "position: relative; z-index: 200; margin: 0; padding: 12px 16px; " +
    "background: #f7f1e1; color: #1c1710; font: bold 16px/1.4 sans-serif; text-align: center";

  function tell() {
    document.body.insertBefore(notice, document.body.firstChild);
  }

  /** @type {(version: RegExp, oldest: string) => boolean} */
  function isOlder(version, oldest) {
    var found = version.exec(navigator.userAgent);
    return found !== null && Number(found[1]) < Number(script.getAttribute(oldest));
  }

  /** @param {ErrorEvent} event */
  function onError(event) {
    if (event.error instanceof SyntaxError) tell();
  }

  // Every browser on iOS is the system's Safari. Any other make is judged by what it can do.
  if (
    isOlder(/(?:iPhone|CPU) OS (\d+)_/, "data-ios") ||
    isOlder(/Chrome\/(\d+)/, "data-chrome") ||
    !("noModule" in script && window.ResizeObserver && Element.prototype.replaceChildren) ||
    !CSS.supports("aspect-ratio", "1")
  ) {
    tell();
  }
  // The modules run after this script, and before the page has loaded.
  addEventListener("error", onError);
  addEventListener("load", function () {
    removeEventListener("error", onError);
  });
})();
