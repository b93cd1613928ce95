/** Never loaded. Django's Catalan leaves a word of this in English; marked here, ours has it. */
import { ngettext } from "./i18n.js";

ngettext("%(sel)s of %(cnt)s selected", "%(sel)s of %(cnt)s selected", 0);
