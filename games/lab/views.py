from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.lab.experiments import EXPERIMENTS
from games.lab.offers import offers


@require_safe
def lab(request: HttpRequest) -> HttpResponse:
    return render(request, "lab/lab.html", {"offers": offers(), "experiments": EXPERIMENTS})
