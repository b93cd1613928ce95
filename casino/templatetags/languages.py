from django import template

from casino.views import catalogue

register = template.Library()
register.simple_tag(catalogue.address, name="catalogue_url")
