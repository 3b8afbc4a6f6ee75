"""A ladder's own routes and pages, on top of those that every tournament has."""
