from django import forms
from django.utils.translation import gettext_lazy as _

from casino.files.sheets.dates import DateOrder


class UploadForm(forms.Form):
    file = forms.FileField(allow_empty_file=True)


class PreviewForm(forms.Form):
    """What a preview carries to the next step."""

    token = forms.CharField(widget=forms.HiddenInput)
    name = forms.CharField(widget=forms.HiddenInput, required=False)
    dates = forms.TypedChoiceField(
        choices=[(order, order) for order in DateOrder],
        coerce=DateOrder,
        empty_value=None,
        required=False,
        widget=forms.HiddenInput,
    )


class ReasonForm(forms.Form):
    previewed = forms.CharField(required=False)  # the fingerprint of what was shown
    reason = forms.CharField(
        label=_("Reason"),
        max_length=500,
        help_text=_("It stays in the audit trail for good, so write no names or documents."),
    )
