const place = document.getElementById("reference");
SwaggerUIBundle({
  domNode: place,
  url: place.dataset.schema,
  validatorUrl: null, // or it would send the schema to another host
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-CSRFToken": place.dataset.csrf } }),
});
