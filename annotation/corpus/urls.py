from django.urls import URLPattern, path

from annotation.corpus import views

project_pages = [path("import", views.upload, name="import")]
project_endpoints: list[URLPattern] = []
