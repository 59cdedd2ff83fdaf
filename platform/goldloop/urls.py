from django.urls import include, path

urlpatterns = [path("", include("annotation.urls"))]
handler400 = "annotation.guards.bad_request"
handler404 = "annotation.guards.not_found"
handler500 = "annotation.guards.server_error"
