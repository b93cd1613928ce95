"""The pages that span the apps, and the middleware that only pages need."""
