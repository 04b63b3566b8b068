/** The product is not fit to ship. */
final class Refusal extends RuntimeException {
  Refusal(String reason) {
    super(reason);
  }
}
