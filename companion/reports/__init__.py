"""What is told about a game: commentary, history, the chart, exports and the league."""
