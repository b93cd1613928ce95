/** Translation for modules, from the catalogue that Django serves to every page. */

/** @type {(text: string) => string} */
export const gettext = (text) => window.django.gettext(text);

/** @type {(context: string, text: string) => string} */
export const pgettext = (context, text) => window.django.pgettext(context, text);

/** @type {(one: string, many: string, count: number) => string} */
export const ngettext = (one, many, count) => window.django.ngettext(one, many, count);

/**
 * Fill the `%(name)s` places of a translated text.
 * @type {(text: string, values: Record<string, string | number>) => string}
 */
export const fill = (text, values) => window.django.interpolate(text, values, true);
