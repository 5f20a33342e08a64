/* Runs each family of primitives on fixed input, and undoes what can be undone. */
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH = 3001 };

static unsigned char key[32] = "a key of thirty-two bytes, fixed", nonce[32] = "and a nonce";
static unsigned char message[LENGTH], sealed[LENGTH + 64], opened[LENGTH + 64], out[64];

#define MUST(call) ((call) == 0 ? (void)0 : (fprintf(stderr, "%s failed\n", #call), exit(1)))
#define SHOW(call, bytes) (MUST(call), show(#call, bytes, sizeof bytes))

static void show(const char *label, const unsigned char *bytes, size_t length) {
    unsigned char digest[16];
    char hex[33];
    MUST(crypto_generichash(digest, sizeof digest, bytes, length, NULL, 0));
    printf("%s %s\n", sodium_bin2hex(hex, sizeof hex, digest, sizeof digest), label);
}

static void hashes(void) {
    SHOW(crypto_hash_sha256(out, message, LENGTH), out);
    SHOW(crypto_hash_sha512(out, message, LENGTH), out);
    SHOW(crypto_auth(out, message, LENGTH, key), out);
    SHOW(crypto_onetimeauth(out, message, LENGTH, key), out);
    SHOW(crypto_shorthash(out, message, LENGTH, key), out);
    SHOW(crypto_kdf_derive_from_key(out, 64, 7, "contexts", key), out);
    SHOW(crypto_pwhash(out, 64, "secret", 6, nonce, 2, 1 << 20, crypto_pwhash_ALG_ARGON2ID13), out);
    SHOW(crypto_pwhash_scryptsalsa208sha256_ll(key, 32, nonce, 16, 256, 8, 2, out, 64), out);
}

static void ciphers(void) {
    unsigned long long length;
    SHOW(crypto_secretbox_easy(sealed, message, LENGTH, nonce, key), sealed);
    SHOW(crypto_secretbox_open_easy(opened, sealed, LENGTH + crypto_secretbox_MACBYTES, nonce, key), opened);
    SHOW(crypto_aead_xchacha20poly1305_ietf_encrypt(sealed, &length, message, LENGTH, key, 5, NULL, nonce, key), sealed);
    SHOW(crypto_aead_xchacha20poly1305_ietf_decrypt(opened, NULL, NULL, sealed, length, key, 5, nonce, key), opened);
    sealed[9] ^= 1;
    printf("altered: %d\n", crypto_aead_xchacha20poly1305_ietf_decrypt(opened, NULL, NULL, sealed, length, key, 5, nonce, key));
}

static void curves(void) {
    unsigned char public[32], secret[64], point[32];
    unsigned long long length;
    SHOW(crypto_box_seed_keypair(public, secret, key), public);
    SHOW(crypto_box_easy(sealed, message, LENGTH, nonce, public, secret), sealed);
    MUST(crypto_box_seal(sealed, message, LENGTH, public));
    SHOW(crypto_box_seal_open(opened, sealed, LENGTH + crypto_box_SEALBYTES, public, secret), opened);
    SHOW(crypto_sign_seed_keypair(public, secret, key), public);
    SHOW(crypto_sign(sealed, &length, message, LENGTH, secret), sealed);
    SHOW(crypto_sign_open(opened, NULL, sealed, length, public), opened);
    SHOW(crypto_sign_ed25519_pk_to_curve25519(out, public), out);
    SHOW(crypto_core_ristretto255_from_hash(point, message), point);
    SHOW(crypto_scalarmult_ristretto255(out, key, point), out);
}

static void guarded_text(void) {
    size_t size = sodium_base64_ENCODED_LEN(LENGTH, sodium_base64_VARIANT_URLSAFE);
    char *text = sodium_malloc(size);
    sodium_bin2base64(text, size, message, LENGTH, sodium_base64_VARIANT_URLSAFE);
    MUST(sodium_mprotect_readonly(text));
    SHOW(sodium_base642bin(opened, LENGTH, text, size - 1, NULL, NULL, NULL, sodium_base64_VARIANT_URLSAFE), opened);
    sodium_free(text);
}

int main(void) {
    MUST(sodium_init());
    for (int round = 0; round < 4; round++) {
        randombytes_buf_deterministic(message, LENGTH, key);
        hashes();
        ciphers();
        curves();
        guarded_text();
        sodium_increment(key, sizeof key);
    }
    return 0;
}
