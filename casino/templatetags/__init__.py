"""Tags and filters for the pages that span the apps."""
