"""The screens of linked boxes. A box that neither hosts nor has joined loads none of them."""
