"""The lab's page. It hands over each bet's distribution, and trials run in `static/lab/`."""
