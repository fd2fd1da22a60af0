"""Tables, charts and the HTML page, drawn from the JSON that the commands write."""
