# Games that embed Stateyard are built and run from outside the checkout.
