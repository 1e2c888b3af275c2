"""The pages and the API. They ask the rules, and decide nothing about the game themselves."""
