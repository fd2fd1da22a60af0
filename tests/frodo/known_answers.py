"""SHA-256 digests of the official known-answer records, and the text that they cover.

The digests are those that liboqs publishes, in tests/KATs/kem/kats.json at commit 8979276ad1eb.
"""

import hashlib

from csram.workloads.kem.kat import record_seeds

FIRST_RECORD = {
    "FrodoKEM-640-AES": "8ce8c56597888db8bebc27854a48444c504bdecf80599e11d03372f582adb900",
    "FrodoKEM-640-SHAKE": "ceaa59032f4faa06a9d0040802282a391a3e6d91ffb17ce960eab7e988232299",
    "FrodoKEM-976-AES": "b0a421f4a94706bb1b124cc7d8acaffe194731f6c3d76a378c078749626fe47d",
    "FrodoKEM-976-SHAKE": "4699638b07d1831a4c90719c8c5a2112d48fedc8a997ee2f2b52038fc1dde6f2",
    "FrodoKEM-1344-AES": "181fd24bb8f6b0ceb753f377e84ef8c6c376ac195ea0e6de432f20a89048527a",
    "FrodoKEM-1344-SHAKE": "d0c10bc93644a079e22dfe0d96870f0c009c19ce602def4abc70c9fbc3546820",
    "eFrodoKEM-640-AES": "c1f006531583896c47416e10707d1c8e487fe549df304d7a9c43155d5e47b8b6",
    "eFrodoKEM-640-SHAKE": "df2b77b8e108c61d16c78a99e79f3351ab15840a690f25c1f87a8e89295e9219",
    "eFrodoKEM-976-AES": "7e415ab659d0d08d8f43135e1e9d75a8b342f52b65e8326ebf8135521b987615",
    "eFrodoKEM-976-SHAKE": "0d3d3a3ad11b69a93e72f1233b310884e97be8d16c9981bf1eb1321880cd0658",
    "eFrodoKEM-1344-AES": "2f4f1c352c1b343cce386c54234ca39fe29b48e45c66300f7311f5d3060d82b3",
    "eFrodoKEM-1344-SHAKE": "6e54e319cc590c3f136af81990a04cd0009ef78dec92825d2eb834adfec661dc",
}
ALL_RECORDS = {
    "FrodoKEM-640-AES": "4be710122f3e086e3c74e05e10e1bffa216b96b8cc827ecadf75bd9ed12a613b",
    "FrodoKEM-640-SHAKE": "fa106539a52e6471e53fcebf4d1405dc57c37abd55673d9de169cb7af56ba993",
    "FrodoKEM-976-AES": "6b3a1dd645c74095dc79dcde524bf5596c761ae1f2dbefdf3a1df55700461107",
    "FrodoKEM-976-SHAKE": "57a952206ee7058482b5490b8f18c5e6ac43d6ffc416639e4dcf8926f1f8ed9c",
    "FrodoKEM-1344-AES": "fddacddcae214d7c578ca311abe692bd0e6234fbf45fe9bcd5aa9867a7eebd5b",
    "FrodoKEM-1344-SHAKE": "68f8cc3c39c631a0b8652c6071d49aebb6cb7ec1b49ee94b24270a4b8c3e0033",
    "eFrodoKEM-640-AES": "a88a05614f49b24b77f79fbf1c776fc2ebc7bd402e9e31e1276e169ff97ceec2",
    "eFrodoKEM-640-SHAKE": "f8740e86aaa39773c435b7e8059f067b066b7393899e5c5e2a4ed778b45ed6a9",
    "eFrodoKEM-976-AES": "b793bf980f0c44dfd5721d95f432d5addbeaa92913c97b0087310d2581567ee4",
    "eFrodoKEM-976-SHAKE": "f737ac3f0fb09898b0f2c026581ecce1e15bd277e5b00fe1ecee7f334fa98b26",
    "eFrodoKEM-1344-AES": "f9e9bcea7328c0bd66f60e152373809f5284538d8223c48ed37bf4c34d6c3e8d",
    "eFrodoKEM-1344-SHAKE": "c591a6703793843fd900b5395e658ce2bfa22cae1c8333f3281a0bf06af59c94",
}


def record_text(count: int, pk: bytes, sk: bytes, ct: bytes, ss: bytes) -> str:
    fields = {"seed": record_seeds()[count], "pk": pk, "sk": sk, "ct": ct, "ss": ss}
    lines = [f"{name} = {value.hex().upper()}\n" for name, value in fields.items()]
    return f"count = {count}\n" + "".join(lines)


def digest(*records: str) -> str:
    return hashlib.sha256("\n".join(records).encode()).hexdigest()
