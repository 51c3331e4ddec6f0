"""The journal on the table's page: its pane, and the HTML of its pages."""
