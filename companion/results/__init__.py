"""A game's statistics, and what is made from them: the chart, the picture and the exports."""
