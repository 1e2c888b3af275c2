"""What the pages of every audience share: services, forms, errors, headers and QR codes."""
