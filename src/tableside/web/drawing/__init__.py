"""Drawing pages quickly: a leaner Jinja, and pieces that are drawn again only when they must be."""
