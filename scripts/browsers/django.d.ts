/** What the catalogue that Django serves puts on every page. Modules reach it through i18n.js. */
interface Window {
  django: {
    gettext(text: string): string;
    ngettext(one: string, many: string, count: number): string;
    pgettext(context: string, text: string): string;
    interpolate(text: string, values: Record<string, string | number>, named: true): string;
  };
}
