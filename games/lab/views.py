from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.lab.experiments import EXPERIMENTS
from games.lab.offers import offers
from games.models import Table


@require_safe
def lab(request: HttpRequest) -> HttpResponse:
    machines = list(Table.objects.of_the_house().machines().filter(is_open=True))
    return render(request, "lab/lab.html", {"offers": offers(machines), "experiments": EXPERIMENTS})
